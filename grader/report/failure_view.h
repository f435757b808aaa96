#pragma once

#include <string>
#include <utility>
#include <vector>

#include "grader/report/excerpt.h"

// What is shown of a failure, and in which order. The terminal and the page only draw it.
namespace grader::report {

// A labelled part of a failure. It has either words or lines; without a label it is a paragraph.
struct Block {
  Phrase label;
  Phrase words;
  std::vector<std::string> lines;  // Printable, and shown as they are.
  bool copyable = false;
  // A block with an id is set apart, together with its labelled details.
  std::string id;
  std::vector<std::pair<Phrase, Phrase>> details;
};

struct FailureView {
  std::string whole_input;
  Phrase heading;
  Phrase minimality;
  Excerpt input;
  Comparison answers;
  std::vector<Phrase> remarks;
  std::vector<Block> logs;  // What else the run printed.
  std::vector<Replay> replays;
  std::vector<Block> advice;
  // Of a time-out, where there are measurements to plot.
  const explain::Growth* growth = nullptr;
};

// How much the terminal or the page can take.
struct Medium {
  Room input;
  Room output;
  bool terse = false;  // Shows stderr only for a crash that nothing else explains.
};

// One for each counterexample, or for Findings::difference. What `style.reveal` withholds never
// enters them.
std::vector<FailureView> view_failures(const check::Findings& findings, const ReportStyle& style,
                                       const Medium& medium);

// A run that need not have failed.
FailureView view_trial(const check::Findings& findings, const judge::Trial& trial,
                       const ReportStyle& style, const Medium& medium);

}  // namespace grader::report
