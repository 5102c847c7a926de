# Three independent servers, each with its own address, scores and bans. A game lives in one
# process, so they must not share a load balancer. This has not run on a cluster.
#
# Push the image to your registry and name it below, then:
#   kubectl create secret generic salvo --from-literal=admin-password=...
#   kubectl apply -f docker/kubernetes.yaml
#   kubectl get services    # the addresses to share
# For one more server, raise replicas and add a Service.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: salvo
spec:
  replicas: 3
  serviceName: salvo
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app: salvo}
  template:
    metadata:
      labels: {app: salvo}
    spec:
      # Longer than a campaign, so that a drain can see running games to their end.
      terminationGracePeriodSeconds: 1800
      automountServiceAccountToken: false
      # Service links would set SALVO_... variables, which the server reads as settings.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: server
          image: salvo-server
          imagePullPolicy: IfNotPresent
          ports:
            - {name: game, containerPort: 27820, protocol: UDP}
          env:
            - name: SALVO_NAME
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
            - name: SALVO_ADMIN_PASSWORD
              valueFrom:
                secretKeyRef: {name: salvo, key: admin-password}
          readinessProbe:
            exec:
              command: [salvo-ctl, status]
            timeoutSeconds: 3
          livenessProbe:
            exec:
              command: [salvo-ctl, status]
            timeoutSeconds: 3
          lifecycle:
            preStop:
              exec:
                command: [salvo-ctl, drain, --wait]
          resources:
            # No CPU limit: throttling would make ticks late.
            requests: {cpu: 250m, memory: 64Mi}
            limits: {memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: data, mountPath: /data}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 1Gi}
---
# A StatefulSet needs a headless Service for its pods' names.
apiVersion: v1
kind: Service
metadata:
  name: salvo
spec:
  clusterIP: None
  selector: {app: salvo}
---
apiVersion: v1
kind: Service
metadata:
  name: salvo-0
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local # Keeps players' own addresses, on which bans and limits rest.
  publishNotReadyAddresses: true # Keeps traffic flowing to a server that is draining.
  selector: {statefulset.kubernetes.io/pod-name: salvo-0}
  ports:
    - {name: game, port: 27820, protocol: UDP}
---
apiVersion: v1
kind: Service
metadata:
  name: salvo-1
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: salvo-1}
  ports:
    - {name: game, port: 27820, protocol: UDP}
---
apiVersion: v1
kind: Service
metadata:
  name: salvo-2
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: salvo-2}
  ports:
    - {name: game, port: 27820, protocol: UDP}
