#pragma once

#include <httplib.h>

#include "tools/web/service.hpp"

namespace tavli::web {

/// The page and the API over HTTP, on loopback alone.
class Server {
 public:
  /// Port 0 takes a free one. Throws InputError if the port cannot be had.
  Server(Service& service, int port);

  std::string address() const;

  /// Answers until the process ends.
  void run();

 private:
  void get(const httplib::Request& request, httplib::Response& response) const;
  void post(const httplib::Request& request, httplib::Response& response,
            const httplib::ContentReader& reader);

  Service& service_;
  httplib::Server http_;
  int port_;
};

}  // namespace tavli::web
