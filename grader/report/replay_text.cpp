#include "grader/report/replay_text.h"

#include <algorithm>
#include <span>

#include "grader/base/encoding.h"
#include "grader/report/wording.h"

namespace grader::report {
namespace {

constexpr size_t kFrameGap = 2;

Ink symbol_ink(const Replay& replay, char symbol) {
  for (const Glyph& glyph : replay.legend) {
    if (glyph.symbol != symbol) continue;
    if (glyph.look == Glyph::Look::kHero) return Ink::kRed;
    if (glyph.look == Glyph::Look::kOther) return Ink::kBlue;
    if (glyph.look == Glyph::Look::kTarget) return Ink::kYellow;
  }
  return Ink::kPlain;
}

size_t frame_width(const Screen& screen, const Frame& frame) {
  size_t width = display_width(screen.words(frame.caption));
  for (const std::string& row : frame.rows) width = std::max(width, printable(row).size());
  return width;
}

std::vector<std::span<const Frame>> split_into_bands(const Screen& screen, const Replay& replay) {
  std::vector<std::span<const Frame>> bands;
  size_t used = 0;
  for (const Frame& frame : replay.frames) {
    const size_t width = frame_width(screen, frame);
    if (bands.empty() || used + width > static_cast<size_t>(screen.style().columns)) {
      bands.emplace_back(&frame, 0);
      used = 0;
    }
    bands.back() = {bands.back().data(), bands.back().size() + 1};
    used += width + kFrameGap;
  }
  return bands;
}

void draw_band(Screen& screen, const Replay& replay, std::span<const Frame> band) {
  std::vector<std::string> lines(1 + band.front().rows.size());
  for (const Frame& frame : band) {
    const size_t width = frame_width(screen, frame) + kFrameGap;
    lines[0] += padded(screen.words(frame.caption), width);
    for (size_t row = 0; row + 1 < lines.size(); ++row) {
      const std::string cells = row < frame.rows.size() ? printable(frame.rows[row]) : "";
      for (const char symbol : padded(cells, width)) {
        lines[row + 1] += screen.inked({&symbol, 1}, symbol_ink(replay, symbol));
      }
    }
  }
  for (const std::string& line : lines) screen.line(line.substr(0, line.find_last_not_of(' ') + 1));
}

}  // namespace

void draw_replay(Screen& screen, const Replay& replay, size_t most_bands) {
  screen.paragraph(replay.title);
  if (most_bands == 0) return;
  const auto bands = split_into_bands(screen, replay);
  size_t left_out = 0;
  for (size_t i = 0; i < bands.size(); ++i) {
    if (i + 1 >= most_bands && i + 1 < bands.size()) {
      left_out += bands[i].size();
      continue;
    }
    if (left_out > 0) {
      screen.paragraph(
          phrase("… ({} left out; --input shows them all)", counted(left_out, phrase("step"))),
          Ink::kFaint);
    }
    draw_band(screen, replay, bands[i]);
  }
}

}  // namespace grader::report
