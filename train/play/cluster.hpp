#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tavli::train {

/// The processes of one run: the ranks that `mpirun` started, or else this process alone.
/// Only the thread that made it may use it.
class Cluster {
 public:
  /// Throws InputError under `mpirun` in a build without MPI.
  Cluster();
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;
  ~Cluster();

  int rank() const { return rank_; }
  int size() const { return size_; }

  /// This rank's share of the cores of its machine.
  static int default_threads();

  // `mpirun` answers a lost rank by sending SIGTERM to the others. So both of these give up when
  // a signal arrives, and from then on the cluster counts as broken and is not spoken to again.

  void send(int rank, std::string bytes);
  std::optional<std::string> receive(int rank);

  bool broken() const { return broken_; }

 private:
  int rank_ = 0;
  int size_ = 1;
  bool broken_ = false;
  std::string outgoing_;  // A transfer that was given up may still touch these two.
  std::string incoming_;
};

}  // namespace tavli::train
