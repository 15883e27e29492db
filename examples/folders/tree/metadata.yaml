# n, then the n - 1 edges of a tree on 1..n. Print the number of edges on its longest path.
title: "Diameter"
