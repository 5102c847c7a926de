#include "server/host/input_queue.h"

static uint64_t slot_bit(Tick tick) {
    return UINT64_C(1) << tick % INPUT_WINDOW_TICKS;
}

static void hold(InputQueue *queue, Buttons buttons, Tick tick) {
    queue->held = buttons;
    queue->held_tick = tick;
    queue->hold_ticks = INPUT_HOLD_TICKS;
}

bool input_queue_add(InputQueue *queue, const Input *input, Tick now) {
    if (input->count == 0 || input->newest_tick == queue->newest_tick) {
        return false;
    }
    queue->newest_tick = input->newest_tick;
    const Tick newest = widen(input->newest_tick, now);
    for (uint32_t age = 0; age < input->count; age++) {
        const Tick tick = newest - age;
        const int32_t early = tick_since(tick, now);
        if (early > 0 && early <= INPUT_WINDOW_TICKS) {
            queue->buttons[tick % INPUT_WINDOW_TICKS] = input->buttons[age];
            queue->waiting |= slot_bit(tick);
        } else if (early <= 0) {
            // Too late for its own tick, but the best guess at what is held now.
            const bool is_news = queue->hold_ticks == 0 || tick_since(tick, queue->held_tick) > 0;
            if (is_news && early > -INPUT_WINDOW_TICKS) {
                hold(queue, input->buttons[age], tick);
            }
            break;
        }
    }
    return true;
}

Buttons input_queue_take(InputQueue *queue, Tick tick) {
    if ((queue->waiting & slot_bit(tick)) != 0) {
        queue->waiting &= ~slot_bit(tick);
        hold(queue, queue->buttons[tick % INPUT_WINDOW_TICKS], tick);
    } else if (queue->hold_ticks > 0) {
        queue->hold_ticks--;
    } else {
        queue->held = 0;
    }
    return queue->held;
}
