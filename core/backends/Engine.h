#pragma once

#include "core/base/Text.h"
#include "core/model/HostFacts.h"

#include <QDateTime>

namespace rockyard {

/// "Docker 20.10.24 (BuildKit)".
QString describeEngine(const EngineFacts& engine);

/// More flags may follow it, and then `-`, for a Dockerfile or a context on standard input. Without a tag it makes no
/// image.
QStringList buildCommand(const EngineFacts& engine, const QString& tag, bool hostNetwork = true);

/// Runs a shell script in a container that is then removed, on the network that builds use.
QStringList scriptInImageCommand(const EngineFacts& engine, const QStringList& flags, const QString& image,
                                 const QString& script);

/// One of those two commands as a call of builds/proxies.sh, which passes on the host's proxy settings.
QStringList withProxies(const EngineFacts& engine, const QStringList& command);

/// The last arguments of the scripts that follow images/sizes.sh.
QStringList storeAndCommand(const EngineFacts& engine);
/// What images/sizes.sh has found, or else what the engine has `listed`.
qint64 listedImageBytes(const Fields& unpackedSizes, const QString& id, const QString& listed);

/// The engines print "1.2GB" or "1.2 GB", in powers of ten.
qint64 bytesInEngineText(const QString& text);
/// To the second, in any of the forms that engines print.
QDateTime timeInEngineText(const QString& text);

/// With Docker Hub's, if it names none.
QString withRegistry(const QString& image);
/// Podman won't guess a registry for a short name, where Docker assumes its own.
QString nameToPull(const EngineFacts& engine, const QString& image);

/// A push or a pull as one line of shell. With a login it follows use_login of inventory/registry-login.sh.
QString transferLine(const EngineFacts& engine, const QStringList& arguments, bool withLogin);

} // namespace rockyard
