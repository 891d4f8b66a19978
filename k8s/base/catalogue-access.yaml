# For ingest, selection and api. The other services are not given the catalogue's password.
apiVersion: apps/v1
kind: Deployment
metadata: {name: any}
spec:
  template:
    spec:
      containers:
        - name: service
          env:
            - name: POSTGRES_PASSWORD
              valueFrom: {secretKeyRef: {name: passwords, key: POSTGRES_PASSWORD}}
            - name: FONDLY_DATABASE_URL
              value: postgresql://fondly:$(POSTGRES_PASSWORD)@postgres:5432/fondly
