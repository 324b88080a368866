#include "train/play/cluster.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <thread>

#include "engine/support/error.hpp"
#include "engine/support/interrupt.hpp"
#include "engine/support/text.hpp"
#include "engine/support/thread_pool.hpp"

#ifdef TAVLI_WITH_MPI
#include <mpi.h>
#endif

namespace tavli::train {
namespace {

/// A count that Open MPI's launcher puts in the environment; 1 without it.
int launcher_count(const char* variable) {
  const char* value = std::getenv(variable);
  return value == nullptr ? 1 : std::max(to_int(value).value_or(1), 1);
}

}  // namespace

int Cluster::default_threads() {
  const int machine = static_cast<int>(std::thread::hardware_concurrency());
  const int ranks = launcher_count("OMPI_COMM_WORLD_LOCAL_SIZE");
  return std::clamp(machine / ranks, 1, usable_cores());
}

#ifdef TAVLI_WITH_MPI

namespace {

/// Polls until `ready` sets its flag. False if it fails, or a signal arrives first.
template <class Ready>
bool wait_for(Ready ready) {
  for (int flag = 0; ready(&flag) == MPI_SUCCESS;) {
    if (flag != 0) return true;
    if (interrupted()) return false;
    std::this_thread::sleep_for(std::chrono::microseconds(50));
  }
  return false;
}

bool finish(MPI_Request& request) {
  return wait_for([&](int* done) { return MPI_Test(&request, done, MPI_STATUS_IGNORE); });
}

}  // namespace

Cluster::Cluster() {
  if (launcher_count("OMPI_COMM_WORLD_SIZE") == 1) return;
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
}

Cluster::~Cluster() {
  // Finalising waits for every rank, which after a failure would be for ever.
  if (size_ > 1 && !broken_ && !interrupted() && std::uncaught_exceptions() == 0) MPI_Finalize();
}

void Cluster::send(int rank, std::string bytes) {
  if (broken_) return;
  outgoing_ = std::move(bytes);
  MPI_Request request = MPI_REQUEST_NULL;
  broken_ = MPI_Isend(outgoing_.data(), static_cast<int>(outgoing_.size()), MPI_BYTE, rank, 0,
                      MPI_COMM_WORLD, &request) != MPI_SUCCESS ||
            !finish(request);
}

std::optional<std::string> Cluster::receive(int rank) {
  MPI_Status status;
  broken_ = broken_ || !wait_for([&](int* found) {
              return MPI_Iprobe(rank, 0, MPI_COMM_WORLD, found, &status);
            });
  if (broken_) return std::nullopt;
  int size = 0;
  MPI_Get_count(&status, MPI_BYTE, &size);
  incoming_.resize(size);
  MPI_Request request = MPI_REQUEST_NULL;
  broken_ = MPI_Irecv(incoming_.data(), size, MPI_BYTE, rank, 0, MPI_COMM_WORLD, &request) !=
                MPI_SUCCESS ||
            !finish(request);
  return broken_ ? std::nullopt : std::optional(incoming_);
}

#else

Cluster::Cluster() {
  if (launcher_count("OMPI_COMM_WORLD_SIZE") > 1) {
    throw InputError("this trainer was built without MPI: install libopenmpi-dev and build again");
  }
}

Cluster::~Cluster() = default;

void Cluster::send(int /*rank*/, std::string /*bytes*/) {
  throw std::logic_error("there is no other rank");
}

std::optional<std::string> Cluster::receive(int /*rank*/) {
  throw std::logic_error("there is no other rank");
}

#endif

}  // namespace tavli::train
