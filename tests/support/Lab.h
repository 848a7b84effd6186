#pragma once

#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>
#include <QTemporaryDir>

#include <memory>

/// The tests' side of tests/lab. They run on its host `desktop`.
namespace rockyard::lab {

inline constexpr const char* opsRepository = "git://127.0.0.1:22218/ops";
inline constexpr const char* webServer = "http://127.0.0.1:22280";
inline constexpr const char* passphrase = "open sesame";
inline constexpr const char* password = "correct horse";

struct Outcome {
    int status = -1;
    QString out;
    QString err;

    QJsonDocument json() const { return QJsonDocument::fromJson(out.toUtf8()); }
};

Outcome runProgram(const QStringList& words, const QByteArray& input = {});
Outcome finish(QProcess& process);

/// A key or a configuration file that the lab made. Throws outside the lab, so that no test can reach further.
QString file(const QString& name);

/// Runs a script on a host with OpenSSH, as a witness that shares no code with the product.
QString onHost(const QString& host, const QString& script);
/// As git itself resolves it.
QString commitOf(const QString& ref);
void push(const QString& revision, const QString& ref);

/// A fresh ROCKYARD_HOME and ssh configuration, in force until the next one is made.
class Desktop {
public:
    enum class Trust { LabHosts, Nobody };
    explicit Desktop(Trust trust = Trust::LabHosts);

    QString path(const QString& name) const { return m_folder.filePath(name); }
    /// Returns the file's path.
    QString write(const QString& name, const QString& content) const;
    /// Puts lines first in the ssh configuration, where they win.
    void configureSsh(const QString& lines) const;

    static Outcome cli(const QStringList& arguments, const QByteArray& input = {});
    static std::unique_ptr<QProcess> startCli(const QStringList& arguments);
    /// Adds a lab host under its alias.
    static void addHost(const QString& name);

private:
    QTemporaryDir m_folder;
};

} // namespace rockyard::lab
