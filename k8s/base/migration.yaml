# Each new selection pod migrates first, which is safe to repeat. The other services wait, unready.
apiVersion: apps/v1
kind: Deployment
metadata: {name: selection}
spec:
  template:
    spec:
      initContainers:
        - name: migrate
          image: fondly
          args: [migrate]
          envFrom:
            - configMapRef: {name: settings}
          env:
            - name: NATS_PASSWORD
              valueFrom: {secretKeyRef: {name: passwords, key: NATS_PASSWORD}}
            - name: MINIO_ROOT_PASSWORD
              valueFrom: {secretKeyRef: {name: passwords, key: MINIO_ROOT_PASSWORD}}
            - {name: FONDLY_NATS_URL, value: "nats://fondly:$(NATS_PASSWORD)@nats:4222"}
            - {name: FONDLY_S3_URL, value: "http://fondly:$(MINIO_ROOT_PASSWORD)@minio:9000/fondly"}
            - name: POSTGRES_PASSWORD
              valueFrom: {secretKeyRef: {name: passwords, key: POSTGRES_PASSWORD}}
            - name: FONDLY_DATABASE_URL
              value: postgresql://fondly:$(POSTGRES_PASSWORD)@postgres:5432/fondly
          resources:
            requests: {cpu: 100m, memory: 128Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
