#include "train/cluster/cluster.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <thread>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "engine/support/thread_pool.hpp"

#ifdef TAVLI_WITH_MPI
#include <mpi.h>
#endif

namespace tavli::train {
namespace {

/// The ranks that the launchers of Open MPI, MPICH or Slurm say they started; 0 if none did.
/// MPI cannot tell: under another's launcher each rank finds itself alone, and under none
/// `MPI_Init` starts a daemon and opens ports, which a run on one machine should not need.
int launched_ranks() {
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    if (const char* value = std::getenv(name)) return to_int(value).value_or(0);
  }
  return 0;
}

/// `mpirun` binds a rank to one core or socket, as for a program without threads. This takes back
/// the cores that the launcher itself has. Slurm's binding is the job's allocation, and stays.
void undo_binding() {
  cpu_set_t cores;
  if (std::getenv("OMPI_COMM_WORLD_SIZE") != nullptr &&
      sched_getaffinity(getppid(), sizeof cores, &cores) == 0) {
    sched_setaffinity(0, sizeof cores, &cores);
  }
}

}  // namespace

int Cluster::share_of_cores() const {
  const int machine = static_cast<int>(std::thread::hardware_concurrency());
  // Ranks that are bound have cores of their own; the others all have the same.
  const bool bound =
      usable_cores() * local_size_ <= machine && !std::getenv("OMPI_COMM_WORLD_SIZE");
  return std::max(usable_cores() / (bound ? 1 : local_size_), 1);
}

#ifdef TAVLI_WITH_MPI

namespace {

/// Polls until `ready` sets its flag. False if it fails, or is stopped first.
template <class Ready>
bool wait_for(const std::stop_token& stop, Ready ready) {
  for (int flag = 0; ready(&flag) == MPI_SUCCESS;) {
    if (flag != 0) return true;
    if (stop.stop_requested()) return false;
    std::this_thread::sleep_for(std::chrono::microseconds(50));
  }
  return false;
}

/// Starts a transfer, and waits for it.
template <class Start>
bool transfer(const std::stop_token& stop, Start start) {
  MPI_Request request = MPI_REQUEST_NULL;
  return start(&request) == MPI_SUCCESS &&
         wait_for(stop, [&](int* done) { return MPI_Test(&request, done, MPI_STATUS_IGNORE); });
}

}  // namespace

Cluster::Cluster(std::stop_token stop) : stop_(std::move(stop)) {
  const int launched = launched_ranks();
  if (launched > 0) undo_binding();
  if (launched <= 1) return;
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
  if (size_ == 1) {
    MPI_Finalize();
    throw InputError(
        "{} ranks were started, but they cannot reach each other: use the launcher of the MPI that "
        "tavli was built with, or srun --mpi=pmix",
        launched);
  }
  joined_ = true;
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_size(machine, &local_size_);
  MPI_Comm_free(&machine);
}

Cluster::~Cluster() {
  // Finalising waits for every rank, which after a failure would be for ever.
  if (joined_ && !broken_ && !stop_.stop_requested() && std::uncaught_exceptions() == 0)
    MPI_Finalize();
}

std::optional<std::string> Cluster::broadcast(std::string bytes) {
  if (broken_) return std::nullopt;
  buffer_ = std::move(bytes);
  length_ = static_cast<int>(buffer_.size());
  broken_ = !transfer(stop_, [&](MPI_Request* request) {
    return MPI_Ibcast(&length_, 1, MPI_INT, 0, MPI_COMM_WORLD, request);
  }) || !transfer(stop_, [&](MPI_Request* request) {
    buffer_.resize(length_);
    return MPI_Ibcast(buffer_.data(), length_, MPI_BYTE, 0, MPI_COMM_WORLD, request);
  });
  return broken_ ? std::nullopt : std::optional(std::move(buffer_));
}

void Cluster::send_to_first(std::string bytes) {
  if (broken_) return;
  buffer_ = std::move(bytes);
  length_ = static_cast<int>(buffer_.size());
  broken_ = !transfer(stop_, [&](MPI_Request* request) {
    return MPI_Isend(buffer_.data(), length_, MPI_BYTE, 0, 0, MPI_COMM_WORLD, request);
  });
}

std::optional<std::string> Cluster::receive(int rank) {
  MPI_Status status;
  broken_ =
      broken_ ||
      !wait_for(stop_,
                [&](int* found) { return MPI_Iprobe(rank, 0, MPI_COMM_WORLD, found, &status); }) ||
      !transfer(stop_, [&](MPI_Request* request) {
        MPI_Get_count(&status, MPI_BYTE, &length_);
        buffer_.resize(length_);
        return MPI_Irecv(buffer_.data(), length_, MPI_BYTE, rank, 0, MPI_COMM_WORLD, request);
      });
  return broken_ ? std::nullopt : std::optional(std::move(buffer_));
}

#else

Cluster::Cluster(std::stop_token stop) : stop_(std::move(stop)) {
  if (launched_ranks() > 1) {
    throw InputError("this trainer was built without MPI: install libopenmpi-dev and build again");
  }
  undo_binding();
}

Cluster::~Cluster() = default;

std::optional<std::string> Cluster::broadcast(std::string /*bytes*/) {
  throw std::logic_error("there is no other rank");
}

void Cluster::send_to_first(std::string /*bytes*/) {
  throw std::logic_error("there is no other rank");
}

std::optional<std::string> Cluster::receive(int /*rank*/) {
  throw std::logic_error("there is no other rank");
}

#endif

}  // namespace tavli::train
