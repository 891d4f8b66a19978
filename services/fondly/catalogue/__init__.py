"""The catalogue: what Fondly `computed`, what people `entered`, who has `access` and what is `owed`."""
