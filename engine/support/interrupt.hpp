#pragma once

namespace tavli {

/// From now on Ctrl-C, SIGTERM and SIGHUP only raise a flag, so that work can be saved.
/// A second Ctrl-C ends the process at once. A SIGHUP that is ignored (nohup) stays ignored.
void catch_interrupts();

/// Whether one of those signals has arrived.
bool interrupted();

}  // namespace tavli
