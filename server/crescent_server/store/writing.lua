-- Begins each script that writes. The scripts are numbered, and while a backup listens, each tells it what it wrote.
local prefix, backup_channel = ARGV[1], ARGV[2]
local clock = prefix .. 'clock'

local function whole(value) return string.format('%d', value) end

-- An ACL may refuse either command. The backup then finds a number missing.
local written = (redis.pcall('PUBSUB', 'NUMSUB', backup_channel)[2] or 0) > 0 and {}

local function write(...)
    redis.call(...)
    if written then written[#written + 1] = {...} end
end

local function end_writing()
    local number = whole((tonumber(redis.call('HGET', clock, 'writes')) or 0) + 1)
    redis.call('HSET', clock, 'writes', number)
    if written then redis.pcall('PUBLISH', backup_channel, cjson.encode({number, written})) end
end
