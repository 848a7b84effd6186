#pragma once

#include "core/base/Files.h"
#include "core/base/Scripts.h"
#include "core/probe/LiveUse.h"
#include "core/probe/SystemFacts.h"
#include "core/remote/LocalConnection.h"
#include "tests/gtest/Matchers.h"

#include <QFileInfo>

namespace rockyard {

/// A folder that stands for /sys and for a host's programs, which the probe's real scripts then read.
class Sysfs {
public:
    struct Reading {
        HostFacts facts;
        LiveUse use;
    };

    void put(const QString& path, const QByteArray& content) const
    {
        ensureFolder(QFileInfo(m_folder.filePath(path)).absolutePath());
        writeFile(m_folder.filePath(path), content);
    }

    /// A file whose reading fails.
    void breakFile(const QString& path) const
    {
        QFile::remove(m_folder.filePath(path));
        ensureFolder(m_folder.filePath(path));
    }

    void putNode(const QString& node, const QByteArray& properties) const
    {
        put("class/kfd/kfd/topology/nodes/" + node + "/properties", properties);
    }

    void putNvidiaSmi(const QByteArray& script) const
    {
        put("bin/nvidia-smi", "#!/bin/sh\n" + script);
        QFile::setPermissions(m_folder.filePath("bin/nvidia-smi"), QFile::ReadOwner | QFile::ExeOwner);
    }

    /// In the folder, with its programs first on the PATH.
    QString run(const QString& script, const QStringList& arguments) const
    {
        const QString start = R"(cd "$1" && PATH=$1/bin:$PATH && shift; )";
        return std::make_shared<LocalConnection>()
            ->run({start + script, QStringList{m_folder.path()} + arguments}, {})
            .out;
    }

    /// `root` replaces the folder as /sys. `resting` is as probe/use.sh takes it.
    Reading read(const QString& root = {}, const QString& resting = {}) const
    {
        if (!QFileInfo::exists(m_folder.filePath("bin/nvidia-smi"))) {
            putNvidiaSmi("exit 1"); // This computer's own must not answer.
        }
        const QString script = "PATH=$2:$PATH resting=$3\n" + hostScripts({"probe/gpus", "probe/use"});
        const Sections output(
            std::make_shared<LocalConnection>()
                ->run({script, {root.isEmpty() ? m_folder.path() : root, m_folder.filePath("bin"), resting}}, {})
                .out);
        const HostFacts facts = readHostFacts(output, {"docker"}, "h");
        return {facts, readLiveUse(output, facts)};
    }

private:
    QTemporaryDir m_folder;
};

} // namespace rockyard
