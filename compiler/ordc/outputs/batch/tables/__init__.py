"""Tables in files: CSV, XLSX and Parquet, read and written a chunk at a time."""
