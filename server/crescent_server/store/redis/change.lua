-- A `Change` of documents and sorted sets. It follows writing.lua.
local expect, put, scores = unpack(cjson.decode(ARGV[6]))
for key, value in pairs(expect) do
    if (redis.call('GET', key) or cjson.null) ~= value then return answer(0) end
end
-- A refusal to write must come before anything else has changed.
redis.call('SET', prefix .. 'format', redis.call('GET', prefix .. 'format') or ARGV[7])
for key, value in pairs(put) do
    if value == cjson.null then write('DEL', key) else write('SET', key, value) end
end
for _, item in ipairs(scores) do
    if item[3] == cjson.null then write('ZREM', item[1], item[2]) else write('ZADD', item[1], item[3], item[2]) end
end
end_writing()
return answer(1)
