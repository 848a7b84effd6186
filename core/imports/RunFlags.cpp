#include "core/imports/RunFlags.h"

#include "core/base/Error.h"
#include "core/imports/ShellWords.h"
#include "core/model/Limits.h"

namespace rockyard {
namespace {

bool flagMatches(const QString& text, const char* pattern)
{
    return text.contains(QRegularExpression(QRegularExpression::anchoredPattern(pattern)));
}

bool isSwitchOfRun(const QString& flag)
{
    return flagMatches(flag, "--(interactive|tty|detach|rm|rmi|init|privileged|publish-all|quiet|read-only(-tmpfs)?|"
                             "no-healthcheck|no-hosts|oom-kill-disable|sig-proxy|replace|env-host|http-proxy|passwd|"
                             "tls-verify|disable-content-trust|use-api-socket|unsetenv-all|rootfs)");
}

QString whyFlagIsLeftOut(const QString& flag)
{
    if (flag == "--privileged") {
        return tr("A container gets the devices and rights that its settings need, and never all of the host's.");
    }
    if (flagMatches(flag, "--(user|userns|group-add)")) {
        return tr("Rockyard runs containers as your own user, with the groups that the host's devices need.");
    }
    if (flagMatches(flag, "--(name|hostname|rm|detach|restart|replace)")) {
        return tr("Rockyard names each container, and keeps it until you remove it.");
    }
    if (flagMatches(flag, "--(gpus|runtime)")) {
        return tr("You choose the GPUs each time that you launch.");
    }
    if (flag == "--env-file") {
        return tr("The file was not read, since it may hold secrets. Add its variables under Variables (--env) when "
                  "you launch.");
    }
    return tr("Rockyard has no such setting.");
}

/// Nothing for a list that is malformed.
int countOfCpus(const QString& list)
{
    int count = 0;
    for (const QString& range : list.split(',')) {
        if (!flagMatches(range, R"(\d{1,4}(-\d{1,4})?)")) {
            return 0;
        }
        count += range.section('-', -1).toInt() - range.section('-', 0, 0).toInt() + 1;
    }
    return count;
}

void takeLimit(const QString& name, const QString& value, ImportDraft& draft)
{
    requireKnownWord(value);
    requireLimit(name, value);
    draft.recipe.launch.limits[name] = value;
}

void takeDevice(const QString& value, LaunchDefaults& launch)
{
    const QString path = value.section(':', 0, 0);
    if (path.startsWith("/dev/infiniband")) {
        launch.rdma = true;
    } else if (flagMatches(path, R"(/dev/(dri/.+|nvidia.*)|\w+\.com/gpu=.*)")) {
        refuseSetting(whyFlagIsLeftOut("--gpus"));
    } else if (!flagMatches(path, "/dev/(kfd|dri/?|dxg)")) {
        refuseSetting(tr("A container gets only the devices of GPUs and of RDMA."));
    }
}

void takeVolume(QString value, ImportDraft& draft)
{
    static const QRegularExpression ownHome(R"((?<=\A|:)/home/\x{e002}\$\{?USER\}?(?=[/:]|\z))");
    value.replace(ownHome, homeMark);
    if (value.contains(unknownMark)) {
        requireKnownWord(value);
    }
    const QStringList parts = value.split(':');
    if (parts.size() < 2) {
        refuseSetting(
            tr("It is an anonymous volume. Your home folder in the container is kept instead, with its caches."));
    }
    if (parts[0].startsWith("/dev/infiniband")) {
        draft.recipe.launch.rdma = true;
    } else {
        draft.addMount({parts[0], parts[1], parts.value(2).split(',').contains("ro")});
    }
}

void takeSharedMemory(const QString& value, LaunchDefaults& launch)
{
    constexpr qint64 unit = qint64{1} << 30;
    requireKnownWord(value);
    if (bytesOfSize(value) <= 0) {
        refuseSetting(tr("It is not a size."));
    }
    launch.sharedGigabytes = static_cast<int>(std::min<qint64>((bytesOfSize(value) + unit - 1) / unit, 65536));
}

/// False for a flag that is not about limits.
bool takeLimitFlag(const QString& flag, const QString& value, ImportDraft& draft)
{
    if (flag == "--ulimit") {
        takeLimit(value.section('=', 0, 0), value.section('=', 1), draft);
    } else if (flag == "--memory" || flag == "--cpus") {
        takeLimit(flag.mid(2), value, draft);
    } else if (flag == "--cpuset-cpus" && countOfCpus(value) > 0) {
        takeLimit("cpus", QString::number(countOfCpus(value)), draft);
        refuseSetting(tr(
            "CPU numbers differ between machines. The container is limited to the same count of processors instead."));
    } else if (flag == "--shm-size") {
        takeSharedMemory(value, draft.recipe.launch);
    } else {
        return false;
    }
    return true;
}

void takeFlag(const QString& flag, const QString& value, ImportDraft& draft)
{
    LaunchDefaults& launch = draft.recipe.launch;
    const QString whole = flag + '=' + value;
    // Every launch has these.
    if (flagMatches(whole, "--(interactive|tty|init)=.*|--gpus=all|--group-add=(video|render|keep-groups)") ||
        takeLimitFlag(flag, value, draft)) {
        return;
    }
    if (flagMatches(whole, "--cap-add=(?i:(CAP_)?SYS_PTRACE)|--security-opt=seccomp[=:]unconfined")) {
        launch.debug = true;
    } else if (flagMatches(whole, "--net(work)?=host")) {
        launch.hostNetwork = true;
    } else if (whole == "--ipc=host") {
        launch.hostIpc = true;
    } else if (flag == "--device") {
        takeDevice(value, launch);
    } else if (flag == "--volume") {
        takeVolume(value, draft);
    } else if (flag == "--mount") {
        draft.addMountFields(value);
    } else if (flag == "--workdir") {
        draft.setWorkdir(value);
    } else if (flag == "--publish" || flag == "--expose") {
        draft.addPort(value.section(':', -1).remove("/tcp"));
    } else if (flag == "--env") {
        const QString name = value.section('=', 0, 0);
        draft.addVariable(name,
                          value.contains('=') ? value.section('=', 1) : draft.shellVariables.value(name, unknownMark));
    } else {
        refuseSetting(whyFlagIsLeftOut(flag));
    }
}

/// A variable may stand for more flags, or for the image.
bool standsForFlags(const QStringList& words)
{
    const QString& word = words.front();
    return word.startsWith(unknownMark) && !flagMatches(word, "(?i).*(IMAGE|IMG|TAG).*") &&
           (words.value(1).startsWith('-') ||
            flagMatches(word, R"((?i).*(ARG|FLAG|OPT|MOUNT|VOL|ENV|DEV|GPU|@|\*).*)"));
}

struct GivenFlag {
    QString name; ///< The long one.
    QString value;
    QString spelling;
};

GivenFlag takeFirstFlag(QStringList& words)
{
    static const QMap<QChar, QString> longNames{{'i', "--interactive"}, {'t', "--tty"},     {'d', "--detach"},
                                                {'P', "--publish-all"}, {'q', "--quiet"},   {'e', "--env"},
                                                {'v', "--volume"},      {'p', "--publish"}, {'w', "--workdir"},
                                                {'u', "--user"},        {'m', "--memory"},  {'h', "--hostname"}};
    const QString word = words.takeFirst();
    GivenFlag flag{word.section('=', 0, 0), word.section('=', 1), word};
    bool hasValue = word.contains('=');
    if (!word.startsWith("--") && word.size() > 1) {
        flag.name = longNames.value(word[1], word.left(2));
        flag.value = word.mid(word.mid(2, 1) == "=" ? 3 : 2);
        hasValue = word.size() > 2;
        if (isSwitchOfRun(flag.name) && hasValue && word[2] != '=') {
            words.prepend('-' + flag.value);
            return {flag.name, {}, word.left(2)};
        }
    }
    if (!hasValue && !isSwitchOfRun(flag.name) && !words.isEmpty() && !words.front().startsWith("--")) {
        flag.value = words.takeFirst();
        flag.spelling += ' ' + flag.value;
    }
    if (flag.name == "--env") {
        flag.spelling = (word.startsWith("--") ? "--env " : "-e ") + flag.value.section('=', 0, 0);
    }
    return flag;
}

} // namespace

RunWords readRunFlags(QStringList words, ImportDraft& draft)
{
    RunWords run;
    QString sharedMemory;
    while (!words.isEmpty() && (words.front().startsWith('-') || standsForFlags(words))) {
        if (words.front() == "--") {
            words.removeFirst();
            break;
        }
        if (!words.front().startsWith('-')) {
            draft.leaveOut(words.takeFirst(), tr("Only a shell would know which flags this stands for."));
            continue;
        }
        const GivenFlag flag = takeFirstFlag(words);
        sharedMemory = flag.name == "--shm-size" ? flag.spelling : sharedMemory;
        if (flag.name == "--entrypoint") {
            run.entrypoint = flag.value;
        } else {
            draft.attempt(flag.spelling, [&] { takeFlag(flag.name, flag.value, draft); });
        }
    }
    if (LaunchDefaults& launch = draft.recipe.launch; launch.hostIpc && std::exchange(launch.sharedGigabytes, 0) > 0) {
        draft.leaveOut(sharedMemory, tr("With --ipc=host the shared memory is the host's, whatever size is given."));
    }
    run.rest = words;
    return run;
}

} // namespace rockyard
