-- Begins each script that writes. The scripts are numbered, and while a backup listens, each tells it what it wrote.
-- Those that change data, and not only the clock, are counted as well. Each writer leaves that count in a `receipt` key
-- of its own, which shows a loss however much the others have written since.
local prefix, backup_channel, receipt = ARGV[1], ARGV[2], ARGV[3]
local seen_epoch, seen_count = tonumber(ARGV[4]), tonumber(ARGV[5])
local clock = prefix .. 'clock'
local RECEIPT_SECONDS = 90 * 86400  -- longer than any server would wait for Redis

local function whole(value) return string.format('%d', value) end

local stored = redis.call('HMGET', clock, 'service', 'wall', 'epoch', 'writes', 'changes', 'went-back')
local epoch, writes, changes = tonumber(stored[3]) or 0, tonumber(stored[4]) or 0, tonumber(stored[5]) or 1
local count, is_marked = tonumber(redis.call('GET', receipt)) or 0, stored[6]
if is_marked or epoch < seen_epoch or (epoch == seen_epoch and count < seen_count) then
    -- The mark stops the other nodes too, and those that start later. A restore removes it with the old data.
    if not is_marked then redis.call('HSET', clock, 'went-back', 1) end
    return redis.error_reply('WENTBACK it lacks acknowledged writes')
end

-- An ACL may refuse either command. The backup then finds a number missing.
local written = (redis.pcall('PUBSUB', 'NUMSUB', backup_channel)[2] or 0) > 0 and {}
local changed_data = false

local function write(...)
    redis.call(...)
    changed_data = true
    if written then written[#written + 1] = {...} end
end

local function end_writing()
    count = changes + (changed_data and 1 or 0)
    redis.call('HSET', clock, 'writes', whole(writes + 1), 'changes', whole(count))
    redis.call('SET', receipt, whole(count), 'EX', RECEIPT_SECONDS)
    if written then redis.pcall('PUBLISH', backup_channel, cjson.encode({whole(writes + 1), written})) end
end

local function answer(value) return {epoch, count, value} end
