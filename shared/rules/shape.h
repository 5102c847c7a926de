/// Collider shapes, with the overlap and ray tests that server and client share.
#pragma once

#include "shared/core/angle.h"

typedef enum ShapeType {
    SHAPE_BOX,
    SHAPE_CIRCLE,
    SHAPE_CAPSULE,
    SHAPE_POLYGON,
    SHAPE_TYPES,
} ShapeType;

enum {
    SHAPE_MAX_POINTS = 8,
    /// Bounds every coordinate and radius in a Shape, which keeps the tests' products in 64 bits.
    SHAPE_MAX_SIZE = FIXED(1024),
};

/// Fields that the type does not use are zero.
typedef struct Shape {
    ShapeType type;
    Vec2 offset;  ///< From the owner's position to the shape's centre.
    Vec2 half;    ///< Box: half its size. Capsule: from the centre to one end of its spine.
    Fixed radius; ///< Circle and capsule.
    uint8_t point_count;
    Vec2 points[SHAPE_MAX_POINTS]; ///< Polygon: from the centre, convex, clockwise on screen.
} Shape;

typedef struct Bounds {
    Vec2 low;
    Vec2 high;
} Bounds;

typedef struct Ray {
    Vec2 from;
    Vec2 to;
} Ray;

typedef struct RayHit {
    Vec2 point;
    Fixed distance; ///< Zero if the ray starts inside.
} RayHit;

/// Whether sizes are within limits and a polygon is convex. The other functions require it.
bool shape_is_valid(const Shape *shape);

/// The shape turned about its owner's position. A box becomes a polygon.
Shape shape_turned(const Shape *shape, Angle angle);

/// In these, `at` is the owner's position.
Bounds shape_bounds(const Shape *shape, Vec2 at);
bool shape_overlap(const Shape *a, Vec2 a_at, const Shape *b, Vec2 b_at);
bool shape_contains(const Shape *shape, Vec2 at, Vec2 point);
bool shape_raycast(const Shape *shape, Vec2 at, Ray ray, RayHit *hit);
