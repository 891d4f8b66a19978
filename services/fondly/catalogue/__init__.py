"""The catalogue: what Fondly computed (`computed`), what people entered (`entered`) and the work owed (`owed`)."""
