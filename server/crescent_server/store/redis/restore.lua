-- The steps of a restore; restore.py takes them in order. New data is staged beside the live data, and
-- only `swap` touches a live key. A later restore takes over the stage, and the earlier one then fails.
local prefix, step, restore = ARGV[1], ARGV[2], ARGV[3]
local scratch = prefix .. 'restore:'
local owner, index = scratch .. 'owner', scratch .. 'keys'
local function staged(key) return scratch .. 'new:' .. key end
local function retired(key) return scratch .. 'old:' .. key end

local function clear_stage()
    for _, key in ipairs(redis.call('SMEMBERS', index)) do redis.call('UNLINK', staged(key)) end
    redis.call('UNLINK', index, owner)
end

local function live_keys()
    local keys, cursor = {}, '0'
    repeat
        local page = redis.call('SCAN', cursor, 'MATCH', prefix .. '*', 'COUNT', 1000)
        cursor = page[1]
        for _, key in ipairs(page[2]) do
            if key:sub(1, #scratch) ~= scratch then keys[key] = true end
        end
    until cursor == '0'
    return keys
end

-- Redis does not roll a failed script back, so this one changes live keys only by renames, which it can undo.
local function swap(mark)
    local clock = redis.call('HMGET', prefix .. 'clock', 'epoch', 'wall', 'writes')
    local epoch = tonumber(clock[1]) or 0
    local present = table.concat({clock[1] or 0, clock[2] or 0, clock[3] or 0}, '/')
    if mark ~= '' and mark ~= present then return redis.error_reply('ERR written meanwhile') end
    -- By the time, since a Redis that has lost its data has lost the last epoch that the nodes saw, too.
    local time = redis.call('TIME')
    local new_epoch = math.max(epoch + 1, time[1] * 1000 + math.floor(time[2] / 1000))
    redis.call('HSET', staged(prefix .. 'clock'), 'epoch', string.format('%d', new_epoch))
    local old, from, to = live_keys(), {}, {}
    for key in pairs(old) do from[#from + 1], to[#to + 1] = key, retired(key) end
    for _, key in ipairs(redis.call('SMEMBERS', index)) do from[#from + 1], to[#to + 1] = staged(key), key end
    for number = 1, #from do
        local reply = redis.pcall('RENAME', from[number], to[number])
        if reply.err then
            for done = number - 1, 1, -1 do redis.call('RENAME', to[done], from[done]) end
            return redis.error_reply('ERR RENAME failed: ' .. reply.err)
        end
    end
    redis.call('SET', owner, 'done ' .. restore)
    for key in pairs(old) do redis.call('UNLINK', retired(key)) end
    redis.call('UNLINK', index)
end

if step == 'begin' then
    clear_stage()  -- of a restore that was killed
    return redis.call('SET', owner, restore)
end

local holder = redis.call('GET', owner)
local done = holder == 'done ' .. restore
if holder ~= restore and not done then return redis.error_reply('ERR another restore has begun') end

if step == 'stage' then
    for _, command in ipairs(cjson.decode(ARGV[4])) do
        redis.call('SADD', index, command[2])
        command[2] = staged(command[2])
        redis.call(unpack(command))
    end
elseif step == 'swap' and not done then  -- it is sent again if its reply is lost
    return swap(ARGV[4])
elseif step == 'clear' then
    clear_stage()
end
