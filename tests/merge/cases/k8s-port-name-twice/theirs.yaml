apiVersion: apps/v1
kind: Deployment
metadata:
  name: dns
spec:
  strategy:
    type: RollingUpdate
  template:
    spec:
      containers:
      - name: dns
        ports:
        - containerPort: 8080
          name: metrics
        - containerPort: 53
          name: udp
          protocol: UDP
        - containerPort: 53
          name: tcp
          protocol: TCP
        env:
        - name: TOKEN
          valueFrom:
            secretKeyRef:
              name: old-secrets
              key: token
