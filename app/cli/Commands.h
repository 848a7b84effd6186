#pragma once

#include "core/inventory/Services.h"

namespace rockyard::cli {

/// The values of the command line. Each command reads those that it declares.
struct Options {
    bool json = false;
    bool all = false;
    bool detach = false;
    bool follow = false;
    bool log = false;
    bool print = false;
    bool root = false;
    bool dryRun = false;
    bool replace = false;
    bool keepBase = false;
    bool noPassphrase = false;
    std::optional<bool> sudo;
    std::optional<int> jobs;
    std::optional<int> buildsAtOnce;
    std::optional<int> keepDays;
    QString jobFolder;
    QString network;
    QStringList items;
    QString host;
    QStringList hosts;
    QString destination;
    QString key;
    QString engine;
    QString jump;
    QString newName;
    QString note;
    QString reservedUntil;
    QStringList tags;
    QStringList unwantedTags;
    QString file;
    QString filter;
    QString fingerprint;
    QString recipe;
    QString component;
    QString form = "recipe";
    QString secret;
    QStringList targets;
    QString image;
    QString lockFile;
    QString job;
    QString otherJob;
    QString gpus;
    QString profile;
    QString workspace;
    QStringList mounts;
    QStringList variables;
    QStringList secrets;
    std::vector<int> ports;
    std::optional<bool> debug;
    std::optional<bool> rdma;
    std::optional<int> sharedGigabytes;
    bool hostIpc = false;
    bool foreign = false;
    bool withHome = false;
    bool force = false;
    bool size = false;
    QString container;
    SlurmRequest slurm;
    std::optional<bool> isLoginNode;
    bool overSsh = false;
    QString compression = "auto";
    QString user;
    QString exportAs;
    QStringList command; ///< All that follows `--`.

    bool isForManyHosts() const { return hosts.size() > 1 || !tags.isEmpty(); }
};

struct Context {
    Services& services;
    const Options& options;
    std::stop_token stop;
};

/// Returns the exit status.
using Handler = int (*)(const Context&);

int hostAdd(const Context& context);
int hostEdit(const Context& context);
int hostImport(const Context& context);
int hostExport(const Context& context);
int hostList(const Context& context);
int hostProbe(const Context& context);
int hostRemove(const Context& context);
int hostSpace(const Context& context);
int hostFree(const Context& context);
int hostShell(const Context& context);
int hostTrust(const Context& context);
int hostUnlock(const Context& context);

int keyList(const Context& context);
int keyGenerate(const Context& context);
int keyImport(const Context& context);
int keyShow(const Context& context);
int keyInstall(const Context& context);

int recipeList(const Context& context);
int recipeRender(const Context& context);
int recipeExport(const Context& context);
int recipeImport(const Context& context);
int recipePreview(const Context& context);
int recipeVersions(const Context& context);

int catalogList(const Context& context);
int baseList(const Context& context);
int baseInspect(const Context& context);

int secretSet(const Context& context);
int secretRemove(const Context& context);

int build(const Context& context);
int jobList(const Context& context);
int jobShow(const Context& context);
int jobLogs(const Context& context);
int jobLock(const Context& context);
int jobCancel(const Context& context);
int jobWatch(const Context& context);
int jobRetry(const Context& context);
int jobStart(const Context& context);
int jobRemove(const Context& context);
int jobCompare(const Context& context);

int run(const Context& context);
int launch(const Context& context);
int shell(const Context& context);
int profileList(const Context& context);
int profileRemove(const Context& context);

int imageList(const Context& context);
int imageShow(const Context& context);
int imagePull(const Context& context);
int imagePush(const Context& context);
int imageCopy(const Context& context);

int registrySet(const Context& context);
int registryShow(const Context& context);
int registryRemove(const Context& context);
int clusterShow(const Context& context);
int clusterCancel(const Context& context);

int containerList(const Context& context);
int containerLogs(const Context& context);
int containerForward(const Context& context);
int containerStart(const Context& context);
int containerStop(const Context& context);
int containerRemove(const Context& context);

} // namespace rockyard::cli
