.PHONY: servers up down smoke soak passwords contracts

servers: install ## Find or fetch nats-server, MinIO and PostgreSQL
	$(PYTHON) -m deploy servers

up: install ## Start the servers and every service on this machine, without Docker
	$(PYTHON) -m deploy up

down: install ## Stop them, keeping the data in .stack/
	$(PYTHON) -m deploy down

smoke: install ## Check the deployment at URL=, with an admin's token in TOKEN; or else that of `make up`
	$(PYTHON) -m deploy.smoke $(if $(URL),"$(URL)")

soak: install ## Import 1,000 files under 50 random kills, and print the count lost
	$(PYTHON) -m deploy.soak $(ARGS)

passwords: ## Generate the passwords for Compose (.env) and Kubernetes (k8s/base/.env)
	python3 -m deploy.passwords .env k8s/base/.env

contracts: install ## Regenerate proto/ and the TF Serving messages
	$(PYTHON) -m proto.generate
