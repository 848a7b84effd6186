#include "core/base/Error.h"

namespace rockyard {

Error::Error(QString summary, QString advice, QString detail)
    : m_summary(std::move(summary)), m_advice(std::move(advice)), m_detail(std::move(detail)),
      m_what((message() + '\n' + m_detail).trimmed().toUtf8())
{
}

QString Error::message() const
{
    return (m_summary + ' ' + m_advice).trimmed();
}

void throwIfStopped(const std::stop_token& stop)
{
    if (stop.stop_requested()) {
        throw Cancelled();
    }
}

Error unexpectedError(const std::exception& exception)
{
    return {tr("Rockyard met an internal error."), tr("Try again, and report it with the app's log if it comes back."),
            QString::fromUtf8(exception.what())};
}

} // namespace rockyard
