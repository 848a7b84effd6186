#include "core/backends/Engine.h"

#include "core/base/Quoting.h"

#include <QRegularExpression>

#include <cmath>

namespace rockyard {

QString describeEngine(const EngineFacts& engine)
{
    if (engine.isLoginNode) {
        return "Slurm " + engine.version;
    }
    if (engine.isPodman()) {
        return QString("Podman %1 (%2%3)").arg(engine.version, engine.rootless ? "rootless, " : "", engine.runtime);
    }
    return QString("Docker %1 (%2%3)")
        .arg(engine.version, engine.rootless ? "rootless, " : "", builderName(engine.builder));
}

QStringList buildCommand(const EngineFacts& engine, const QString& tag, bool hostNetwork)
{
    // On the host's network a build reaches all that the host reaches: its resolver, proxies and mirrors.
    QStringList build = engine.command + QStringList{"build"};
    if (hostNetwork) {
        build << "--network=host";
    }
    if (!tag.isEmpty()) {
        build << "--tag" << tag;
    }
    switch (engine.builder) {
    case Builder::DockerLegacy:
        return QStringList{"env", "DOCKER_BUILDKIT=0"} + build + engine.limitFlags + QStringList{"--force-rm"};
    case Builder::BuildKit:
        // Limits would be in every cache key, so each step raises its own.
        // An attestation holds the time, and would give an unchanged image a new id.
        return QStringList{"env", "DOCKER_BUILDKIT=1", "BUILDX_NO_DEFAULT_ATTESTATIONS=1"} + build +
               QStringList{"--progress=plain"};
    case Builder::Podman:
        break;
    }
    // Podman 5 would pull a newer base by itself, and move its tag.
    return build + engine.limitFlags + QStringList{"--pull-never", "--format=docker", "--layers", "--force-rm"};
}

QStringList scriptInImageCommand(const EngineFacts& engine, const QStringList& flags, const QString& image,
                                 const QString& script)
{
    // In the base's own working folder, Python might import a checkout in place of what was installed.
    return engine.command + QStringList{"run", "--rm", "--network=host", "--workdir=/"} + engine.limitFlags + flags +
           QStringList{"--entrypoint", "/bin/sh", image, "-ec", "--", script};
}

QStringList withProxies(const EngineFacts& engine, const QStringList& command)
{
    const QString flag = command.value(command.indexOf(engine.command.back()) + 1) == "build" ? "--build-arg" : "--env";
    return QStringList{"with_proxies", engine.isPodman() ? QString() : flag} + command;
}

QStringList storeAndCommand(const EngineFacts& engine)
{
    return QStringList{engine.hasContainerdStore ? "containerd" : ""} + engine.command;
}

qint64 listedImageBytes(const Fields& unpackedSizes, const QString& id, const QString& listed)
{
    const qint64 unpacked = unpackedSizes.number(id);
    return unpacked > 0 ? unpacked : bytesInEngineText(listed);
}

qint64 bytesInEngineText(const QString& text)
{
    static const QRegularExpression size(R"(^([\d.e+]+) ?([kKMGT]?)B)");
    const QRegularExpressionMatch parts = size.match(text);
    const qsizetype power = parts.captured(2).isEmpty() ? 0 : QString("KMGT").indexOf(parts.captured(2).toUpper()) + 1;
    return qRound64(parts.captured(1).toDouble() * std::pow(1000, power));
}

QDateTime timeInEngineText(const QString& text)
{
    static const QRegularExpression time(R"(^(\S{10}).(\d\d:\d\d:\d\d)[.\d]* ?(Z|[+-][\d:]+))");
    const QRegularExpressionMatch parts = time.match(text);
    return QDateTime::fromString(parts.captured(1) + 'T' + parts.captured(2) + parts.captured(3), Qt::ISODate);
}

QString withRegistry(const QString& image)
{
    const QString first = image.section('/', 0, 0);
    const bool namesRegistry =
        image.contains('/') && (first.contains('.') || first.contains(':') || first == "localhost");
    return namesRegistry ? image : "docker.io/" + image;
}

QString nameToPull(const EngineFacts& engine, const QString& image)
{
    return engine.isPodman() ? withRegistry(image) : image;
}

QString transferLine(const EngineFacts& engine, const QStringList& arguments, bool withLogin)
{
    if (!withLogin) {
        return shellJoin(engine.command + arguments);
    }
    if (engine.isPodman()) {
        return shellJoin(engine.command + arguments.mid(0, 1)) + R"( --authfile "$LOGIN/config.json" )" +
               shellJoin(arguments.mid(1));
    }
    return shellJoin(engine.command) + R"( --config "$LOGIN" ${ENDPOINT:+--host "$ENDPOINT"} )" + shellJoin(arguments);
}

} // namespace rockyard
