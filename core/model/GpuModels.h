#pragma once

#include <QStringList>

/// What gpus.yaml knows of AMD's products.
namespace rockyard {

struct GpuModel {
    QString name;
    QString target;
    bool isApu = false;
};

GpuModel modelOf(const QString& pciId, const QString& productName);
/// For words such as mi300x and gfx90a, with which a cluster describes its nodes.
QStringList targetsNamedIn(const QString& text);

} // namespace rockyard
