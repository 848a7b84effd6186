#pragma once

#include "core/base/Error.h"
#include "core/base/LooseJson.h"
#include "tests/support/Lab.h"

#include <QDeadlineTimer>
#include <QThread>

#include <gtest/gtest.h>

inline void PrintTo(const QString& text, std::ostream* out)
{
    *out << '"' << text.toStdString() << '"';
}

inline void PrintTo(const QByteArray& bytes, std::ostream* out)
{
    *out << testing::PrintToString(bytes.left(500).toStdString());
}

inline void PrintTo(const QJsonValue& value, std::ostream* out)
{
    *out << QJsonDocument(QJsonArray{value}).toJson().toStdString();
}

namespace rockyard {

/// Passes if `text` holds every one of `parts`.
inline testing::AssertionResult mentions(const QString& text, const QStringList& parts)
{
    for (const QString& part : parts) {
        if (!text.contains(part)) {
            return testing::AssertionFailure() << "no \"" << part.toStdString() << "\" in:\n"
                                               << text.right(6000).toStdString();
        }
    }
    return testing::AssertionSuccess();
}

inline testing::AssertionResult exitsWith(const lab::Outcome& outcome, int status)
{
    if (outcome.status == status) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "status " << outcome.status << ":\n"
                                       << (outcome.err.right(6000) + outcome.out.right(3000)).toStdString();
}

/// All that the Error thrown by `action` says, or nothing if it throws none.
inline QString errorOf(const std::function<void()>& action)
{
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

/// For what may have to wait behind other tests' builds, or for a cluster's node.
inline constexpr std::chrono::seconds behindOthers{240};

inline bool eventually(const std::function<bool()>& condition, std::chrono::seconds limit = std::chrono::seconds(45),
                       int pauseMilliseconds = 100)
{
    for (const QDeadlineTimer deadline(limit); !deadline.hasExpired(); QThread::msleep(pauseMilliseconds)) {
        if (condition()) {
            return true;
        }
    }
    return false;
}

/// Names a test after the lab host that it runs on.
inline std::string hostAsName(const testing::TestParamInfo<const char*>& info)
{
    return info.param;
}

} // namespace rockyard
