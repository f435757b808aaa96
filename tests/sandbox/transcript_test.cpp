#include "grader/sandbox/transcript.h"

#include <gtest/gtest.h>

namespace grader::sandbox {
namespace {

TEST(Transcript, JoinsPiecesOfALineAndPartsSpeakers) {
  Transcript transcript;
  transcript.start_pass();
  transcript.add(Transcript::Speaker::kProgram, "a");
  transcript.add(Transcript::Speaker::kProgram, "b\n---\nc");
  transcript.add(Transcript::Speaker::kInteractor, "d");
  transcript.start_pass();
  EXPECT_EQ(transcript.text(), ">ab\n>---\n>c\n<d\n---\n");
}

TEST(Transcript, KeepsTheStartAndTheEndOfALongOne) {
  Transcript transcript;
  for (int turn = 1; turn <= 100'000; ++turn)
    transcript.add(Transcript::Speaker::kProgram, std::to_string(turn) + "\n");
  const std::string text = transcript.text();
  EXPECT_TRUE(text.starts_with(">1\n>2\n") && text.ends_with(">99999\n>100000\n"));
  EXPECT_EQ(text.find("\n[...]\n>"), text.rfind("\n[...]\n"));
  EXPECT_LT(text.size(), 20'000);
}

}  // namespace
}  // namespace grader::sandbox
