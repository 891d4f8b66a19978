"""The selection service: records results, feeds the other stages from the ledger, and settles days."""
