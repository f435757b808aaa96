#include "grader/sandbox/transcript.h"

#include <algorithm>

namespace grader::sandbox {
namespace {

constexpr size_t kKeptAtEachEnd = 8 << 10;

std::string without_middle(const std::string& text) {
  if (text.size() <= 2 * kKeptAtEachEnd) return text;
  const size_t head = text.rfind('\n', kKeptAtEachEnd);
  const size_t tail = text.find('\n', text.size() - kKeptAtEachEnd);
  return text.substr(0, head == std::string::npos ? kKeptAtEachEnd : head) + "\n[...]\n" +
         text.substr(tail < text.size() - 1 ? tail + 1 : text.size() - kKeptAtEachEnd);
}

}  // namespace

void Transcript::add(Speaker speaker, std::string_view text) {
  while (!text.empty()) {
    if (speaking_ != static_cast<char>(speaker)) {
      end_line();
      text_ += speaking_ = static_cast<char>(speaker);
    }
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    text_ += line;
    if (line.ends_with('\n')) speaking_ = 0;
    text.remove_prefix(line.size());
  }
  if (text_.size() > 8 * kKeptAtEachEnd) text_ = without_middle(text_);
}

void Transcript::retract(size_t bytes) {
  while (text_.size() > 1) {
    const size_t start = text_.rfind('\n', text_.size() - 2) + 1;
    const size_t said = text_.size() - start - 1;
    if (text_[start] != static_cast<char>(Speaker::kProgram) || said > bytes) return;
    bytes -= said;
    text_.resize(start);
    speaking_ = 0;
  }
}

void Transcript::start_pass() {
  end_line();
  if (!text_.empty()) text_ += "---\n";
}

void Transcript::end_line() {
  if (speaking_ != 0) text_ += '\n';
  speaking_ = 0;
}

std::string Transcript::text() const {
  return without_middle(speaking_ == 0 ? text_ : text_ + '\n');
}

}  // namespace grader::sandbox
