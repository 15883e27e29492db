# One word of the letters a and b. Print the length of its longest palindromic substring.
title: "Longest palindrome"
