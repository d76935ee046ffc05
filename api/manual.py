def write(*a): return {}
