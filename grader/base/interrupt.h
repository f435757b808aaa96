#pragma once

namespace grader::inline base {

// Turns SIGINT, SIGTERM and SIGHUP into a request that the functions below report, and ignores
// SIGPIPE. Call once, before starting threads.
void catch_interrupts();

bool interrupted();
void throw_if_interrupted();

// Becomes readable, and stays so, once interrupted. For poll(); negative before catch_interrupts.
int interrupt_descriptor();

}  // namespace grader::inline base
