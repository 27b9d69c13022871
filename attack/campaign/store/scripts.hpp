#pragma once

#include <string_view>

/// Each change to a campaign's keys is one Lua script, and so is atomic. docs/formats.md describes the keys.
namespace forsmith::scripts {

/// Goes before each script. Every script is given every key, so that an ACL refuses it before its first write.
inline constexpr std::string_view prelude = R"(
local definition, state, work, records, members, leader = unpack(KEYS)
local function digits(number) return string.format('%.0f', number) end
)";

/// ARGV: the definition, its revision.
inline constexpr std::string_view define = R"(
if redis.call('EXISTS', work) == 0 then redis.call('XGROUP', 'CREATE', work, 'crew', '0', 'MKSTREAM') end
redis.call('SET', definition, ARGV[1])
redis.call('HSET', state, 'revision', ARGV[2], 'status', 'running', 'phase', 'pause')
)";

/// ARGV: the member, the lease in milliseconds. Returns 0 if the member now leads, else what is left of another's
/// lease.
inline constexpr std::string_view lead = R"(
local holder = redis.call('GET', leader)
if holder and holder ~= ARGV[1] then return math.max(1, redis.call('PTTL', leader)) end
redis.call('SET', leader, ARGV[1], 'PX', ARGV[2])
return 0
)";

/// ARGV: the phase, the number to stop before, the largest job. Returns how many jobs have been handed out.
inline constexpr std::string_view order = R"(
redis.call('HSET', state, 'phase', ARGV[1], 'end', ARGV[2], 'largest', ARGV[3])
return redis.call('HGET', state, 'jobs') or 0
)";

/// ARGV: the member, its revision, the idle time that makes a job abandoned, the job sizes wanted for each phase.
/// Takes over an abandoned job, or else cuts a new one from the current order.
inline constexpr std::string_view claim = R"(
local revision, status, phase, stop, largest, queries =
  unpack(redis.call('HMGET', state, 'revision', 'status', 'phase', 'end', 'largest', 'query'))
if revision ~= ARGV[2] then return {'outdated'} end
if status ~= 'running' then return {'closed', status} end
if redis.call('EXISTS', leader) == 0 then return {'leaderless'} end
local abandoned = redis.call('XPENDING', work, 'crew', 'IDLE', ARGV[3], '-', '+', 1)[1]
if abandoned then return {'reclaimed', queries or 0, redis.call('XCLAIM', work, 'crew', ARGV[1], 0, abandoned[1])[1]} end
if phase == 'pause' then return {'idle'} end
local first = tonumber(redis.call('HGET', state, phase) or 0)
local count = math.min(tonumber(phase == 'query' and ARGV[4] or ARGV[5]), tonumber(largest), tonumber(stop) - first)
if count < 1 then return {'idle'} end
local job = digits(tonumber(redis.call('HGET', state, 'jobs') or 0) + 1)
redis.call('XADD', work, job .. '-0', 'job', job, 'phase', phase, 'first', digits(first), 'count', digits(count))
redis.call('HSET', state, 'jobs', job, phase, digits(first + count))
return {'new', queries or 0, redis.call('XREADGROUP', 'GROUP', 'crew', ARGV[1], 'COUNT', 1, 'STREAMS', work, '>')[1][2][1]}
)";

/// ARGV: the record's fields and values, starting with its job's. Only the first commit of a job finds it pending. The
/// whole job is compared, since a replica that took over may have given its number to another range.
inline constexpr std::string_view commit = R"(
local id = ARGV[2] .. '-0'
if not redis.call('XPENDING', work, 'crew', id, id, 1)[1] then return 0 end
for i, value in ipairs(redis.call('XRANGE', work, id, id)[1][2]) do
  if value ~= ARGV[i] then return 0 end
end
redis.call('XADD', records, '*', unpack(ARGV))
return redis.call('XACK', work, 'crew', id)
)";

/// ARGV: the member, its threads, the lease in milliseconds, then the jobs that it holds.
/// Returns the live members and their threads.
inline constexpr std::string_view heartbeat = R"(
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
redis.call('HSET', members, ARGV[1], digits(now + ARGV[3]) .. ' ' .. ARGV[2])
for i = 4, #ARGV do redis.call('XCLAIM', work, 'crew', ARGV[1], 0, ARGV[i] .. '-0', 'JUSTID') end
local all, live, threads = redis.call('HGETALL', members), 0, 0
for i = 1, #all, 2 do
  local deadline, count = string.match(all[i + 1], '(%d+) (%d+)')
  if tonumber(deadline) < now then redis.call('HDEL', members, all[i]) else live, threads = live + 1, threads + count end
end
return {live, threads}
)";

/// ARGV: the member, the idle time that makes a job abandoned. Abandons its jobs, and takes it off the list.
inline constexpr std::string_view leave = R"(
for _, job in ipairs(redis.call('XPENDING', work, 'crew', '-', '+', 100000, ARGV[1])) do
  redis.call('XCLAIM', work, 'crew', ARGV[1], 0, job[1], 'IDLE', ARGV[2], 'JUSTID')
end
redis.call('HDEL', members, ARGV[1])
)";

/// ARGV: the member, the campaign's status.
inline constexpr std::string_view resign = R"(
if redis.call('GET', leader) ~= ARGV[1] then return end
if redis.call('EXISTS', state) == 1 then redis.call('HSET', state, 'status', ARGV[2], 'phase', 'pause') end
redis.call('DEL', leader)
)";

}  // namespace forsmith::scripts
