#include "grader/base/files.h"
#include "grader/regress/library/bundle.h"
#include "grader/regress/library/marks.h"
#include "tests/fuzz/fuzz_target.h"

// A test and a header that it may include: every line of their bundle has a place in one of them.
void grader::fuzz(std::string_view bytes) {
  static const TemporaryFolder folder;
  const auto [test, header] = two_texts(bytes);
  // Other names could reach any file of the machine.
  if (bytes.find("..") == bytes.npos && bytes.find("\"/") == bytes.npos &&
      bytes.find("</") == bytes.npos) {
    write_file(folder.path() / "a.cpp", test);
    write_file(folder.path() / "b.h", header);
    const regress::Bundle bundle(folder.path() / "a.cpp", folder.path());
    std::string message(header);
    bundle.relocate("a.cpp", message);
    require(bundle.place_of(static_cast<int>(bytes.size())).line > 0);
  }
  regress::address_of(regress::read_test_marks(test, true).problem);
}
