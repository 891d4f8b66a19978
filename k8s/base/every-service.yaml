# What the Deployments of services.yaml have in common.
apiVersion: apps/v1
kind: Deployment
metadata: {name: any}
spec:
  template:
    metadata:
      labels: {fondly/role: service}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "8420"}
    spec:
      terminationGracePeriodSeconds: 35 # more than FONDLY_STOP_SECONDS
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: service
          image: fondly
          envFrom:
            - configMapRef: {name: settings}
          env:
            - name: NATS_PASSWORD
              valueFrom: {secretKeyRef: {name: passwords, key: NATS_PASSWORD}}
            - name: MINIO_ROOT_PASSWORD
              valueFrom: {secretKeyRef: {name: passwords, key: MINIO_ROOT_PASSWORD}}
            - {name: FONDLY_NATS_URL, value: "nats://fondly:$(NATS_PASSWORD)@nats:4222"}
            - {name: FONDLY_S3_URL, value: "http://fondly:$(MINIO_ROOT_PASSWORD)@minio:9000/fondly"}
          ports:
            - {name: http, containerPort: 8420}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            timeoutSeconds: 10
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tmp, emptyDir: {}}
