// The longest ski run. The fault: it takes for granted that the run starts on a highest cell.
#include <algorithm>
#include <iostream>

int rows, cols, height[100][100], longest[100][100];

int run_from(int row, int col) {
  if (longest[row][col] > 0) return longest[row][col];
  int rest = 0;
  for (auto [r, c] : {std::pair{row + 1, col}, {row - 1, col}, {row, col + 1}, {row, col - 1}})
    if (r >= 0 && r < rows && c >= 0 && c < cols && height[r][c] < height[row][col])
      rest = std::max(rest, run_from(r, c));
  return longest[row][col] = 1 + rest;
}

int main() {
  int boards;
  for (std::cin >> boards; boards > 0; boards--) {
    std::cin >> rows >> cols;
    int top = 0, best = 0;
    for (int r = 0; r < rows; r++)
      for (int c = 0; c < cols; c++) {
        std::cin >> height[r][c];
        top = std::max(top, height[r][c]);
        longest[r][c] = 0;
      }
    for (int r = 0; r < rows; r++)
      for (int c = 0; c < cols; c++)
        if (height[r][c] == top) best = std::max(best, run_from(r, c));
    std::cout << best << "\n";
  }
}
