# n, then a permutation of 1..n that is not in order. Print two positions i < j whose values are the
# wrong way round. Any such pair will do.
title: "An inversion"
isSpecialJudge: true
