#pragma once

#include <QStringList>

namespace rockyard {

/// What a base image holds, as found inside it or as the list of known bases says.
struct BaseFacts {
    QString image;
    QString id; ///< Empty unless it was inspected.
    qint64 bytes = 0;
    QString system;
    QString rocmVersion;
    QString rocmLayout; ///< folder, core, wheels or distribution; empty without ROCm.
    QString python;     ///< 3.12
    QString pythonKind; ///< venv, system, or managed for a system one under PEP 668.
    QString torch;
    QStringList features; ///< Of hip, math and torch.
    QString user;
    QString entrypoint;
    QStringList unknownTargets; ///< Of those that its compiler was tried on.
    bool lacksApt = false;
    QString trigger; ///< An ONBUILD instruction that copies files of a project.

    bool isInspected() const { return !id.isEmpty(); }
    /// Each notable fact in a few words.
    QStringList summary() const;
};

} // namespace rockyard
