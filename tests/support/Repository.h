#pragma once

#include "tests/support/Lab.h"

#include <QUuid>

namespace rockyard::lab {

/// A history of the test's own making, which the lab's git server has as a branch of its scratch repository.
class Repository {
public:
    static constexpr const char* url = "git://127.0.0.1:22218/scratch";

    Repository() { run("git init -q -b main ."); }

    /// In its folder. `commit TEXT` commits all that is there.
    QString run(const QString& script) const
    {
        const QString preamble = R"(set -e; cd "$1"; export GIT_AUTHOR_NAME=Lab GIT_AUTHOR_EMAIL=lab@example.org
            export GIT_COMMITTER_NAME=Lab GIT_COMMITTER_EMAIL=lab@example.org GIT_CONFIG_GLOBAL=/dev/null
            commit() { git add -A && git commit -q --allow-empty -m "$1"; }
        )";
        const Outcome outcome = runProgram({"sh", "-c", preamble + script, "sh", folder()});
        if (outcome.status != 0) {
            throw std::runtime_error(outcome.err.toStdString());
        }
        return outcome.out.trimmed();
    }

    void publish() const { run(QString("git push -q -f %1 HEAD:refs/heads/%2").arg(url, branch)); }
    QString commitCalled(const QString& subject) const
    {
        return run("git log --all --format=%H --grep='^" + subject + "$'");
    }
    QString folder() const { return m_folder.path(); }

    const QString branch = "b" + QUuid::createUuid().toString(QUuid::Id128).left(8);

private:
    QTemporaryDir m_folder;
};

} // namespace rockyard::lab
