// A barn solution that passes the sample, but forgets to mark the start as visited.
// Try: gridfuzz check barn examples/solution.cpp
#include <iostream>
#include <string>

int rows, cols, k;
std::string field[5];
bool visited[5][5];

int walk(int row, int col, int cells) {
  if (row == 0 && col == cols - 1) return cells == k;
  int paths = 0;
  for (int turn = 0, down = 0, right = 1; turn < 4; turn++, std::swap(down, right), right = -right) {
    int r = row + down, c = col + right;
    if (r < 0 || c < 0 || r >= rows || c >= cols || field[r][c] == 'T' || visited[r][c]) continue;
    visited[r][c] = true;
    paths += walk(r, c, cells + 1);
    visited[r][c] = false;
  }
  return paths;
}

int main() {
  std::cin >> rows >> cols >> k;
  for (int row = 0; row < rows; row++) std::cin >> field[row];
  std::cout << walk(rows - 1, 0, 1) << '\n';
}
