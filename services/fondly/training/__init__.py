"""Training the models that the stages run."""
