#pragma once

#include <optional>
#include <stop_token>
#include <string>

namespace tavli::train {

/// The processes of one run: the ranks that a launcher started, or else this process alone.
/// Only the thread that made it may use it, and no other may have been started before.
class Cluster {
 public:
  /// Throws InputError if a launcher started ranks that this build cannot reach.
  explicit Cluster(std::stop_token stop = {});
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;
  ~Cluster();

  int rank() const { return rank_; }
  int size() const { return size_; }

  /// This rank's share of the cores of its machine.
  int share_of_cores() const;

  // `mpirun` answers a lost rank by sending SIGTERM to the others. So all of these give up when
  // a stop is asked for, and from then on the cluster counts as broken and is not spoken to again.

  /// Every rank calls this together, and gets the bytes of rank 0.
  std::optional<std::string> broadcast(std::string bytes = {});
  void send_to_first(std::string bytes);
  std::optional<std::string> receive(int rank);

  bool broken() const { return broken_; }
  const std::stop_token& stop() const { return stop_; }

 private:
  std::stop_token stop_;
  int rank_ = 0;
  int size_ = 1;
  int local_size_ = 1;  // The ranks on this machine.
  bool joined_ = false;
  bool broken_ = false;
  // A transfer that was given up may still touch these.
  std::string buffer_;
  int length_ = 0;
};

}  // namespace tavli::train
