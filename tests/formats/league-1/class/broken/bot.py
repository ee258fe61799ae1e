raise SystemExit("Not ready.")
