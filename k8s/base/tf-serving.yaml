apiVersion: v1
kind: Service
metadata: {name: tf-serving}
spec:
  selector: {app: tf-serving}
  ports:
    - {name: grpc, port: 8500, targetPort: grpc}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: tf-serving}
spec:
  selector:
    matchLabels: {app: tf-serving}
  template:
    metadata:
      labels: {app: tf-serving}
    spec:
      nodeSelector: {kubernetes.io/arch: amd64} # the only platform that its image is made for
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      initContainers:
        - name: saved-model
          image: fondly
          command: [cp, -r, /opt/serving/., /models]
          resources:
            requests: {cpu: 10m, memory: 32Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: models, mountPath: /models}
      containers:
        - name: tf-serving
          image: tensorflow/serving:2.21.0
          command: [tensorflow_model_server]
          args:
            - --port=8500
            - --rest_api_port=8501
            - --model_name=emotion
            - --model_base_path=/models/emotion
            - --enable_batching
            - --batching_parameters_file=/models/batching.config
          ports:
            - {name: grpc, containerPort: 8500}
            - {name: rest, containerPort: 8501}
          readinessProbe:
            httpGet: {path: /v1/models/emotion, port: rest}
          livenessProbe:
            tcpSocket: {port: grpc}
            failureThreshold: 12
          resources:
            requests: {cpu: 100m, memory: 512Mi} # an estimate: it has not been measured
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: models, mountPath: /models, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: models, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
