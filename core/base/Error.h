#pragma once

#include "core/base/Translation.h"

#include <QByteArray>
#include <QString>

#include <exception>
#include <stop_token>

namespace rockyard {

/// What happened, what to do next, and the raw text behind it.
class Error : public std::exception {
public:
    Error(QString summary, QString advice, QString detail = {});

    const QString& summary() const { return m_summary; }
    const QString& advice() const { return m_advice; }
    const QString& detail() const { return m_detail; }
    /// The summary and the advice as one paragraph.
    QString message() const;
    const char* what() const noexcept override { return m_what.constData(); }

private:
    QString m_summary;
    QString m_advice;
    QString m_detail;
    QByteArray m_what;
};

/// The host could not be reached or stopped answering. It says nothing about work that runs there.
class Unreachable : public Error {
public:
    using Error::Error;
};

/// A command on a host did not end in the time that it was given.
class TimedOut : public Error {
public:
    using Error::Error;
};

/// Unwinds work whose stop token was triggered. It is not an error.
class Cancelled : public std::exception {};

void throwIfStopped(const std::stop_token& stop);

/// Describes an exception that is none of ours.
Error unexpectedError(const std::exception& exception);

} // namespace rockyard
