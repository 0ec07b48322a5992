-- A batch of appends in Redis; sqlite/batches.py does the same in SQLite, and interface.py names the fields.
-- The answer is [at, epoch, repeated, verdicts, logs, nodes, due]; `logs` lists [index, reset, behind, entries]
-- where the node's copy is not current.
-- It follows writing.lua.
local node, number, not_before, work, tick, known_epoch = unpack(cjson.decode(ARGV[6]))
local channel, outage, lease, claim, claims, may_return, follows, unfollows = unpack(cjson.decode(ARGV[7]))
local heads, due, nodes = prefix .. 'heads', prefix .. 'due', prefix .. 'nodes'
local memo, followed_by = prefix .. 'batch:' .. node, prefix .. 'followed-by:'
local NEVER, FORGOTTEN_SECONDS, MOST_ARGUMENTS = -1, 7 * 86400, 1000

local time = redis.call('TIME')
local wall = time[1] * 1000 + math.floor(time[2] / 1000)
local gap = wall - (tonumber(stored[2]) or 0)
local at = (tonumber(stored[1]) or 0) + ((gap >= 0 and gap <= outage) and gap or 0)

local last = redis.call('HMGET', memo, 'number', 'verdicts')
local repeated = tonumber(last[1]) == number
if (tonumber(last[1]) or 0) > number then return redis.error_reply('a later batch is already stored') end

-- Redis checks that it can write at a script's first write, so the clock goes first.
local wrote = false
local function begin_writing()
    if not wrote then redis.call('HSET', clock, 'service', whole(at), 'wall', whole(wall)) end
    wrote = true
end

-- A repeat may come on a new connection, and WAIT covers only what its own connection has written.
if repeated then begin_writing() end

if #follows + #unfollows > 0 then
    begin_writing()
    for _, log in ipairs(unfollows) do redis.call('HDEL', followed_by .. node, log) end
    for _, log in ipairs(follows) do redis.call('HSET', followed_by .. node, log, 1) end
end

local verdicts, outdated, changed = {}, {}, {}
for index, item in ipairs(work) do
    local log, known, appends = item[1], item[2], item[3]
    local stream = prefix .. 'log:' .. log
    local head = tonumber(redis.call('HGET', heads, log)) or 0
    local reset, behind, lanes = head < known or epoch ~= known_epoch, false, nil
    if head ~= known or reset then
        local from = reset and 0 or known
        behind = head - from > may_return
        local missed = behind and {} or redis.call('XRANGE', stream, '0-' .. whole(from + 1), '+')
        may_return = may_return - #missed
        outdated[#outdated + 1] = {index - 1, reset and 1 or 0, behind and 1 or 0, missed}
        lanes = {}
        for _, entry in ipairs(missed) do lanes[entry[2][4]] = true end
    end
    local new_head = head
    for _, append in ipairs(repeated and {} or appends) do
        local reads, lane, body, before, due_in, next_due, restart = unpack(append)
        local stale = reset or behind or (lanes and (reads == '*' or lanes[reads] or lanes['']))
        local accepted = not (stale or at < not_before or (before ~= NEVER and before <= at))
        verdicts[#verdicts + 1] = accepted and '1' or '0'
        if accepted and (body ~= '' or restart or next_due ~= cjson.null) then
            begin_writing()
            if restart then write('UNLINK', stream) end
            if next_due == NEVER then
                write('ZREM', due, log)
            elseif next_due ~= cjson.null then
                write('ZADD', due, whole(next_due), log)
            end
            if due_in ~= NEVER then write('ZADD', due, 'LT', whole(at + due_in), log) end
            if body ~= '' then
                new_head = new_head + 1
                write('XADD', stream, '0-' .. whole(new_head), 'at', whole(at), 'lane', lane, 'body', body)
            elseif restart then
                new_head = 0
            end
        end
    end
    if new_head ~= head then
        changed[#changed + 1] = log
        if new_head == 0 then redis.call('HDEL', heads, log) else redis.call('HSET', heads, log, whole(new_head)) end
    end
end

local alive, claimed = {}, {}
if tick then
    begin_writing()
    redis.call('ZREMRANGEBYSCORE', nodes, '-inf', '(' .. whole(at))
    alive = redis.call('ZRANGE', nodes, 0, -1)
    redis.call('ZADD', nodes, whole(at + lease), node)
    claimed = redis.call('ZRANGEBYSCORE', due, '-inf', whole(at), 'LIMIT', 0, claims)
    for _, log in ipairs(claimed) do write('ZADD', due, whole(at + claim), log) end
end

verdicts = repeated and last[2] or table.concat(verdicts)
if wrote then
    redis.call('HSET', memo, 'number', whole(number), 'verdicts', verdicts)
    redis.call('EXPIRE', memo, FORGOTTEN_SECONDS)
    if tick or #follows > 0 then redis.call('EXPIRE', followed_by .. node, FORGOTTEN_SECONDS) end
    end_writing()
end

-- When a room's players share a node, nobody else need wake for their moves.
local function followed_elsewhere(logs)
    local found = {}
    for _, other in ipairs(redis.call('ZRANGE', nodes, 0, -1)) do
        for index, follows_it in ipairs(other == node and {} or redis.call('HMGET', followed_by .. other, unpack(logs))) do
            found[index] = found[index] or follows_it
        end
    end
    local followed = {}
    for index, log in ipairs(logs) do
        if found[index] then followed[#followed + 1] = log end
    end
    return followed
end

if #changed > 0 and #changed <= MOST_ARGUMENTS then changed = followed_elsewhere(changed) end
if #changed > 0 then redis.call('PUBLISH', channel, node .. ' ' .. table.concat(changed, ' ')) end
return answer({at, epoch, repeated and 1 or 0, verdicts, outdated, alive, claimed})
