# The height and the width, then rows of . and #. Print the number of islands of #, where cells that
# share a side are joined.
title: "Islands"
