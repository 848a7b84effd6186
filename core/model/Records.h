#pragma once

#include "core/base/Json.h"
#include "core/model/Job.h"
#include "core/model/LaunchRequest.h"

/// The keys under which structs are stored. They are their fields' names, so renaming a field changes a format.
namespace rockyard {

// NOLINTBEGIN: the library's macros.
NLOHMANN_JSON_SERIALIZE_ENUM(JobState, {{JobState::Running, "running"},
                                        {JobState::Succeeded, "succeeded"},
                                        {JobState::Failed, "failed"},
                                        {JobState::Cancelled, "cancelled"},
                                        {JobState::Interrupted, "interrupted"}})
NLOHMANN_JSON_SERIALIZE_ENUM(StepState, {{StepState::Pending, "pending"},
                                         {StepState::Running, "running"},
                                         {StepState::Done, "done"},
                                         {StepState::Cached, "cached"},
                                         {StepState::Failed, "failed"},
                                         {StepState::Stopped, "stopped"}})
ROCKYARD_JSON(SlurmRequest, partition, account, time, cpus, memoryGigabytes, runtime)
ROCKYARD_JSON(SlurmJob, request, id, state, reason, node)
ROCKYARD_JSON(Mount, source, target, readOnly)
ROCKYARD_JSON(LaunchDefaults, workspace, ports, debug, rdma, sync, syncTarget, mounts, env, secrets, limits,
              hostNetwork, hostIpc, sharedGigabytes, workdir, setup, command, entrypoint)
ROCKYARD_JSON(LaunchOptions, gpus, workspace, mounts, ports, debug, rdma, sharedGigabytes, hostIpc, env, secrets, sync,
              slurm, limits, hostNetwork, workdir, setup, command, entrypoint, without)
ROCKYARD_JSON(LockedComponent, name, version, source, commit, release, content)
ROCKYARD_JSON(Lock, recipe, base, targets, components, baseId, baseDigest, packages, files)
ROCKYARD_JSON(BuildStep, stage, keyword, title, component, key, after, url, state, seconds, progress)
ROCKYARD_JSON(ComponentReport, name, version, commit, installed, content)
ROCKYARD_JSON(CheckReport, component, title, command, state)
ROCKYARD_JSON(Diagnosis, summary, advice, excerpt, component, step, row, fix, jobs, isSymptom, isTransient)
ROCKYARD_JSON(BuildRecord, recipeText, recipeFile, recipeIsForeign, lock, baseIsFromRegistry, builder, requestedTag,
              image, imageId, imageBytes, hostNetwork, mostJobs, components, checks, stageKeys)
ROCKYARD_JSON(RunCode, id, folderId, copy, commit, changes, hash)
ROCKYARD_JSON(RunSample, time, busyPercent, usedMegabytes, totalMegabytes)
ROCKYARD_JSON(RunRecord, image, imageId, command, usualCommand, isOutOfSight, options, nodes, ports, onHostNetwork,
              folder, code, submission, varied, team, teamSize, rank, clockLead, gpus, beganAt, endedAt, exitStatus,
              stoppedFor, filesBesideCode, use)
ROCKYARD_JSON(Job, id, host, kind, partOf, folderFormat, state, waitingFor, lastLine, startedAt, finishedAt, logBytes,
              steps, warnings, diagnosis, slurm, build, run)
// NOLINTEND

} // namespace rockyard
