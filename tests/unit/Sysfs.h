#pragma once

#include "core/base/Files.h"
#include "core/hosts/LiveUse.h"
#include "core/hosts/SystemFacts.h"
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

    void putNode(const QString& node, const QByteArray& properties) const
    {
        put("class/kfd/kfd/topology/nodes/" + node + "/properties", properties);
    }

    void putNvidiaSmi(const QByteArray& script) const
    {
        put("bin/nvidia-smi", "#!/bin/sh\n" + script);
        QFile::setPermissions(m_folder.filePath("bin/nvidia-smi"), QFile::ReadOwner | QFile::ExeOwner);
    }

    /// `root` replaces the folder as /sys.
    Reading read(const QString& root = {}) const
    {
        if (!QFileInfo::exists(m_folder.filePath("bin/nvidia-smi"))) {
            putNvidiaSmi("exit 1"); // This computer's own must not answer.
        }
        const QString script = "PATH=$2:$PATH\n" + hostScript({"readers", "probe-gpus", "probe-use"});
        const Sections output(
            std::make_shared<LocalConnection>()
                ->run({script, {root.isEmpty() ? m_folder.path() : root, m_folder.filePath("bin")}}, {})
                .out);
        const HostFacts facts = readHostFacts(output, {"docker"}, "h");
        return {facts, readLiveUse(output, facts)};
    }

private:
    QTemporaryDir m_folder;
};

} // namespace rockyard
