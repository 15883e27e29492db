word = input()
parts = (word[start:end] for end in range(len(word) + 1) for start in range(end))
print(max(len(part) for part in parts if part == part[::-1] and len(part) % 2))
