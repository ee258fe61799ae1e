input()
print("{}", flush=True)
input()
