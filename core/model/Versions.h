#pragma once

#include <QString>

#include <compare>

/// Versions, in the order of their own ecosystems.
namespace rockyard {

/// By PEP 440, which ROCm's releases and nightlies follow too. Unordered if either is no such version.
std::partial_ordering comparePythonVersions(const QString& first, const QString& second);
/// As dpkg does.
std::partial_ordering compareDebianVersions(const QString& first, const QString& second);

} // namespace rockyard
