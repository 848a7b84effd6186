#include "core/base/Logging.h"

#include "core/base/Files.h"

#include <spdlog/sinks/rotating_file_sink.h>
#include <spdlog/spdlog.h>

#include <cstdio>

namespace rockyard {
namespace {

void logQtMessage(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message)
{
    spdlog::log(type == QtDebugMsg ? spdlog::level::debug : spdlog::level::warn, "Qt: {}", message.toStdString());
    if (type == QtFatalMsg) {
        std::fprintf(stderr, "%s\n", qPrintable(message));
    }
}

} // namespace

void startLogging(const QString& folder, const QString& program)
{
    constexpr std::size_t bytesPerFile = 2'000'000;
    ensureFolder(folder);
    auto logger = std::make_shared<spdlog::logger>("rockyard");
    try {
        const std::string path = QString("%1/%2.log").arg(folder, program).toStdString();
        logger->sinks().push_back(std::make_shared<spdlog::sinks::rotating_file_sink_mt>(path, bytesPerFile, 2));
    } catch (const spdlog::spdlog_ex& exception) {
        std::fprintf(stderr, "Rockyard goes on without its own log: %s\n", exception.what());
    }
    logger->flush_on(spdlog::level::info);
    spdlog::set_default_logger(logger);
    qInstallMessageHandler(logQtMessage);
}

} // namespace rockyard
