#include "tools/web/server.hpp"

#include <sys/socket.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "tools/web/page_files.hpp"

namespace tavli::web {
namespace {

using api::Json;
using httplib::Request;
using httplib::Response;
using Routing = httplib::Server::HandlerResponse;

constexpr const char* kLoopback = "127.0.0.1";
/// Each has a thread. More wait for their turn.
constexpr std::size_t kMostConnections = 64;
constexpr const char* kJson = "application/json; charset=utf-8";
constexpr const char* kJsonLines = "application/x-ndjson";
/// How often a job's client is told of it, and checked to be still there.
constexpr Seconds kHeartbeat{0.1};

void send(Response& response, int status, const Json& json) {
  response.status = status;
  response.set_content(api::json_text(json) + '\n', kJson);
}

/// The status for an exception, and what it says.
std::pair<int, Json> error_of(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const std::exception& error) {
    const int status = dynamic_cast<const InputError*>(&error) != nullptr ? 400
                       : dynamic_cast<const Busy*>(&error) != nullptr     ? 503
                                                                          : 500;
    return {status, {{"error", error.what()}}};
  }
}

/// Why a request is turned away unread, if it is. A page from elsewhere can make a browser send us
/// one, but cannot forge its Origin; nor its Host, if the page's own name is made to lead here.
std::optional<std::pair<int, std::string>> objection_to(const Request& request) {
  const std::string host = to_lower(request.get_header_value("Host"));
  const std::size_t colon = host.find(':');
  const std::string name = host.substr(0, colon);
  if ((name != kLoopback && name != "localhost") ||
      (colon != std::string::npos && !to_int(host.substr(colon + 1)))) {
    return {{403, fmt::format("the Host must be {} or localhost", kLoopback)}};
  }
  if (request.has_header("Origin") &&
      to_lower(request.get_header_value("Origin")) != "http://" + host) {
    return {{403, "requests from other sites are refused"}};
  }
  if (request.method != "GET" && request.method != "HEAD" && request.method != "POST") {
    return {{405, "the methods are GET and POST"}};
  }
  if (request.method != "POST") return std::nullopt;
  const auto length = to_number<std::uint64_t>(request.get_header_value("Content-Length"));
  if (!length || request.has_header("Transfer-Encoding"))
    return {{411, "a body needs a Content-Length"}};
  if (*length > kMaxBodyBytes)
    return {{413, fmt::format("the limit for a body is {} bytes", kMaxBodyBytes)}};
  if (request.has_header("Content-Encoding") || request.is_multipart_form_data()) {
    return {{415, "a body must be neither compressed nor a form"}};
  }
  return std::nullopt;
}

Routing guard(const Request& request, Response& response) {
  const auto objection = objection_to(request);
  if (!objection) return Routing::Unhandled;
  // The body is unread, and could be made to pass for a request of its own. A provider that fails
  // after its last byte is httplib's one way to close the connection.
  const std::string text = api::json_text({{"error", objection->second}}) + '\n';
  response.status = objection->first;
  response.set_header("Connection", "close");
  response.set_content_provider(text.size(), kJson,
                                [text](std::size_t, std::size_t, httplib::DataSink& sink) {
                                  sink.write(text.data(), text.size());
                                  return false;
                                });
  return Routing::Handled;
}

std::string type_of(const Path& name) {
  static const std::map<Path, std::string> types = {{".html", "text/html"},
                                                    {".css", "text/css"},
                                                    {".js", "text/javascript"},
                                                    {".svg", "image/svg+xml"},
                                                    {".json", "application/json"}};
  return types.at(name.extension()) + "; charset=utf-8";
}

/// Sends a job's answer when it has one, and before that its progress if that is wanted.
void follow(int number, std::shared_ptr<Job> job, bool with_progress, Response& response) {
  response.set_chunked_content_provider(
      with_progress ? kJsonLines : kJson,
      [=, job = std::move(job)](std::size_t, httplib::DataSink& sink) {
        const Job::News news = job->news_after(kHeartbeat);
        if (!sink.is_writable()) return false;
        if (!news.is_over() && !with_progress) return true;
        const Progress now = news.progress.value_or(Progress());
        const Json json = news.answer    ? *news.answer
                          : news.failure ? error_of(news.failure).second
                                         : Json{{"job", number},
                                                {"share", now.share},
                                                {"ply", now.ply},
                                                {"trials", now.trials},
                                                {"stderr", now.error}};
        const std::string line = api::json_text(json) + '\n';
        const bool sent = sink.write(line.data(), line.size());
        if (news.is_over()) sink.done();
        return sent;
      });
}

}  // namespace

Server::Server(Service& service, int port) : service_(service), port_(port) {
  http_.new_task_queue = [] { return new httplib::ThreadPool(kMostConnections); };
  // httplib would share a port with another server, and its queue of 5 is short for a burst.
  auto listener = std::make_shared<int>(-1);
  http_.set_socket_options([listener](int socket) {
    const int yes = 1;
    ::setsockopt(*listener = socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  http_.set_tcp_nodelay(true).set_keep_alive_max_count(1000).set_keep_alive_timeout(2);
  http_.set_default_headers(
      {{"Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cache-Control", "no-store"}});
  http_.set_pre_routing_handler(guard);
  http_.set_exception_handler(
      [](const Request& /*request*/, Response& response, const std::exception_ptr& failure) {
        const auto [status, json] = error_of(failure);
        send(response, status, json);
      });
  http_.Get(".{0,200}",
            [this](const Request& request, Response& response) { get(request, response); });
  http_.Post(".{0,200}",
             [this](const Request& request, Response& response,
                    const httplib::ContentReader& reader) { post(request, response, reader); });
  if (port == 0) port_ = http_.bind_to_any_port(kLoopback);
  if (port_ < 0 || (port != 0 && !http_.bind_to_port(kLoopback, port))) {
    throw InputError("cannot listen on port {}: {}; choose another --port, or 0 for a free one",
                     port, std::strerror(errno));
  }
  ::listen(*listener, SOMAXCONN);
}

std::string Server::address() const {
  return fmt::format("http://{}:{}/", kLoopback, port_);
}

void Server::run() {
  if (!http_.listen_after_bind())
    throw std::runtime_error("the server can accept no more connections");
}

void Server::get(const Request& request, Response& response) const {
  if (const std::optional<Json> json = service_.get(request.path))
    return send(response, 200, *json);
  const std::string name = request.path == "/" ? "index.html"
                           : request.path == "/api/openapi.json"
                               ? "openapi.json"
                               : std::string(trim(request.path)).erase(0, 1);
  const auto file = page_files().find(name);
  if (file == page_files().end())
    return send(response, 404, {{"error", "there is no GET " + quote(request.path)}});
  // Through a provider, so that no time goes on compressing it.
  const std::string_view bytes = file->second;
  response.set_content_provider(
      bytes.size(), type_of(name),
      [bytes](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
        const std::string_view part = bytes.substr(std::min(offset, bytes.size()), length);
        return !part.empty() && sink.write(part.data(), part.size());
      });
}

void Server::post(const Request& request, Response& response,
                  const httplib::ContentReader& reader) {
  std::string body;
  reader([&](const char* data, std::size_t size) {
    return body.append(data, size).size() <= kMaxBodyBytes;
  });
  std::optional<std::string> upload;
  if (request.get_header_value("Content-Type") == "application/octet-stream") {
    Json options = Json::object();
    for (const auto& [key, value] : request.params) options[key] = value;
    upload = std::exchange(body, api::json_text(options));
  }
  api::Arguments arguments(body);
  std::optional<Service::Task> task = service_.post(request.path, arguments, std::move(upload));
  if (!task) return send(response, 404, {{"error", "there is no POST " + quote(request.path)}});
  if (!task->is_long) return send(response, 200, task->work({}));
  auto [number, job] = service_.jobs().start(std::move(task->work));
  const Job::News news = job->first_news();
  if (news.failure) std::rethrow_exception(news.failure);
  follow(number, std::move(job), request.get_header_value("Accept") == kJsonLines, response);
}

}  // namespace tavli::web
