"""Who may sign in: accounts, their passwords, and the secrets that stand for them."""
